forage_mpi_exe = executable(
    'forage-mpi',
    'main.cpp',
    include_directories: plugin_private_includes,
    dependencies: [command_dep, registry_dep, mpi_dep],
    install: true,
)
