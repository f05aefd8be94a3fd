# Debian has no pkg-config file for doctest, so look for the header.
if not cpp.has_header('doctest/doctest.h', required: get_option('tests').disable_auto_if(meson.is_subproject()))
    subdir_done()
endif

# Unoptimised test code compiles several times faster; the libraries under test keep the build's own level.
test_options = one_source + ['optimization=0']
doctest_dep = declare_dependency(
    compile_args: ['-DDOCTEST_CONFIG_SUPER_FAST_ASSERTS'],
    link_with: static_library('doctest-main', 'main.cpp', override_options: test_options),
)

subdir('support')

tested = {'framework/core': forage_dep, 'framework/text': text_dep, 'framework/plugin': plugin_dep}
foreach name, dep : problem_deps
    tested += {'problems' / name: [problem_plugin_deps.get(name, []), dep]}
endforeach

# Each folder's meson.build sets `suite`: its `sources`, and optionally more `dependencies` and its own `options`.
# The folder becomes the executable test-NAME, which runs in the project's top folder.
foreach folder, dep : tested
    subdir(folder)
    name = folder.split('/')[-1]
    test(
        name,
        executable(
            'test-' + name,
            suite['sources'],
            dependencies: [doctest_dep, dep, suite.get('dependencies', [])],
            override_options: suite.get('options', test_options),
            build_by_default: false,
        ),
        workdir: meson.project_source_root(),
        timeout: 300,
    )
endforeach

# The threaded tests alone, so that ThreadSanitizer needs little built.
if get_option('b_sanitize') == 'thread'
    executable(
        'test-races',
        'framework/core/random_graph.cpp',
        'framework/core/shared_search_test.cpp',
        'framework/core/threads_test.cpp',
        'framework/plugin/batch_threads_test.cpp',
        'framework/plugin/toy_plugin.cpp',
        dependencies: [doctest_dep, plugin_dep, support_dep],
    )
endif

if mpi_c_dep.found()
    subdir('framework/mpi')
endif

# These use every problem.
if problem_names.length() == 9
    subdir('apps')
    subdir('docs')
    subdir('fuzz')
endif
