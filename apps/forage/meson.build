forage_exe = executable('forage', 'main.cpp', dependencies: [command_dep, registry_dep], install: true)

bash_completion = files('forage.bash')
install_data(bash_completion, install_dir: get_option('datadir') / 'bash-completion/completions')
