problem_names = get_option('problems')

# One link lets <forage/NAME/x.hpp> resolve in the tree as it does once installed.
run_command('mkdir', '-p', meson.current_build_dir() / 'include', check: true)
run_command('ln', '-sfn', meson.current_source_dir(), meson.current_build_dir() / 'include/forage', check: true)
problems_include_dep = declare_dependency(include_directories: 'include')

# Each folder's meson.build sets `problem`, a dictionary of lists:
#   sources, headers, dependencies         the library forage-NAME (model, problem, formats) and its public headers
#   link_whole                             parts of that library that need their own compiler flags
#   options, cpp_args                      that library's Meson options, such as one_source, and its compiler flags
#   plugin_sources, plugin_dependencies    the command line, which defines forage::NAME::make_plugin()
#   library_only_sources                   parts of the library that the command does not use, and need not wait for
problem_deps = {}
problem_plugin_deps = {}
foreach name : ['common'] + problem_names
    subdir(name)

    needs = [problems_include_dep, forage_dep, text_dep, problem_deps.get('common', []), problem.get('dependencies', [])]
    is_split = problem.has_key('library_only_sources')
    library = static_library(
        'forage-' + name + (is_split ? '-base' : ''),
        problem['sources'],
        link_whole: problem.get('link_whole', []),
        cpp_args: problem.get('cpp_args', []),
        override_options: problem.get('options', []),
        dependencies: needs,
        implicit_include_directories: false,
        install: not is_split,
    )
    base_dep = declare_dependency(link_with: library, dependencies: needs)
    if is_split
        library = static_library(
            'forage-' + name,
            problem['library_only_sources'],
            link_whole: library,
            dependencies: needs,
            implicit_include_directories: false,
            install: true,
        )
    endif
    problem_deps += {name: declare_dependency(link_with: library, dependencies: needs)}
    meson.override_dependency('forage-' + name, problem_deps[name])
    install_headers(problem['headers'], subdir: 'forage' / name)
    pkgconfig.generate(library, description: 'The forage library for problems/' + name, requires: 'forage')

    if problem.get('plugin_sources', []).length() > 0
        needs = [base_dep, plugin_dep, problem.get('plugin_dependencies', [])]
        library = static_library(
            'forage-@0@-plugin'.format(name),
            problem['plugin_sources'],
            override_options: plugin_options,
            dependencies: needs,
            implicit_include_directories: false,
        )
        problem_plugin_deps += {name: declare_dependency(link_with: library, dependencies: needs)}
    endif
endforeach

declarations = []
calls = []
registry_needs = [problems_include_dep, plugin_dep]
foreach name, dep : problem_plugin_deps
    declarations += 'namespace @0@ { plugin::Plugin make_plugin(); }'.format(name)
    calls += '    plugins.push_back(@0@::make_plugin());'.format(name)
    registry_needs += dep
endforeach
registry_dep = declare_dependency(
    sources: configure_file(
        input: 'registry.hpp.in',
        output: 'registry.hpp',
        configuration: {'declarations': '\n'.join(declarations), 'calls': '\n'.join(calls)},
    ),
    include_directories: '.',
    dependencies: registry_needs,
)
