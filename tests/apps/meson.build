test(
    'help-examples',
    find_program('help_examples.sh'),
    args: forage_exe,
    workdir: meson.project_source_root(),
    timeout: 300,
)

test('examples', find_program('examples.sh'), args: example_exes)

test('completion', find_program('completion.sh'), args: [bash_completion, forage_exe])

if mpi_c_dep.found()
    words_module = shared_module(
        'words',
        'words_module.cpp',
        dependencies: module_dep,
        override_options: test_options,
        build_by_default: false,
    )
    test(
        'forage-mpi',
        find_program('forage_mpi.sh'),
        args: [mpirun_on_loopback.full_path(), forage_mpi_exe, forage_exe, words_module],
        is_parallel: false,
        priority: -1,
        timeout: 300,
    )
endif
