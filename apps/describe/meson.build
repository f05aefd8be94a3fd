if not meson.can_run_host_binaries()
    subdir_done()
endif

describe_exe = executable(
    'forage-describe',
    'main.cpp',
    include_directories: plugin_private_includes,
    dependencies: registry_dep,
)
custom_target(
    output: 'forage.1',
    command: describe_exe,
    capture: true,
    install: true,
    install_dir: get_option('mandir') / 'man1',
)
