# Each folder includes only those before it.
plugin_sources = files(
    'src/os/input.cpp',
    'src/os/machine.cpp',
    'src/output/answers.cpp',
    'src/output/comparison.cpp',
    'src/output/csv.cpp',
    'src/output/json_writer.cpp',
    'src/output/progress_line.cpp',
    'src/output/svg.cpp',
    'src/replay/explored_graph.cpp',
    'src/replay/finished_log.cpp',
    'src/replay/replay_page.cpp',
    'src/replay/sampled_scenery.cpp',
    'src/replay/search_log.cpp',
    'src/options/command_line.cpp',
    'src/options/common_options.cpp',
    'src/options/option_parser.cpp',
    'src/options/output_files.cpp',
    'src/help/completion.cpp',
    'src/help/help.cpp',
    'src/help/manual_page.cpp',
    'src/query/worker.cpp',
    'src/batch/batch_pool.cpp',
    'src/ranks/ranks.cpp',
    'src/ranks/shared_batch.cpp',
    'src/command/batch_runner.cpp',
    'src/command/command.cpp',
    'src/command/invocation.cpp',
    'src/command/loader.cpp',
    'src/command/matrix.cpp',
    'src/command/picture.cpp',
    'src/command/settings.cpp',
)

# The replay is one file, so its style sheet and scripts take the place of the tags that name them.
fs = import('fs')
page = fs.read('src/replay/page/index.html').replace(
    '<link rel="stylesheet" href="style.css">',
    '<style>\n' + fs.read('src/replay/page/style.css') + '</style>',
)
foreach script : ['model.js', 'view.js', 'map_view.js', 'tree_view.js', 'panel.js', 'player.js']
    page = page.replace('<script src="' + script + '">', '<script>\n' + fs.read('src/replay/page' / script))
endforeach
configure_file(input: 'src/replay/replay_template.hpp.in', output: 'replay_template.hpp', configuration: {'PAGE': page})

plugin_boost_dep = dependency('boost', version: '>=1.81', modules: ['program_options'])
plugin_private_includes = include_directories('src')
plugin_library = static_library(
    'forage-plugin',
    plugin_sources,
    cpp_args: '-DFORAGE_VERSION="@0@"'.format(meson.project_version()),
    include_directories: plugin_private_includes,
    override_options: plugin_options,
    dependencies: [forage_dep, text_dep, plugin_boost_dep, dependency('dl')],
    install: true,
)
plugin_dep = declare_dependency(
    include_directories: '.',
    link_with: plugin_library,
    # An installed module keeps the distributed search, since another build's forage-mpi may load it.
    compile_args: mpi_c_dep.found() ? [] : ['-DFORAGE_WITHOUT_RANKS'],
    dependencies: [forage_dep, text_dep, plugin_boost_dep],
)

# A module links none of the interface: it uses the copy in the command that loads it, and so shares its state.
module_dep = declare_dependency(
    include_directories: '.',
    dependencies: [forage_dep, text_dep.partial_dependency(includes: true), fmt_dep],
)
meson.override_dependency('forage-plugin', module_dep)

# A program that calls run_command() holds all of the interface, and exports it.
command_dep = declare_dependency(
    link_whole: [plugin_library, text_library],
    link_args: '-Wl,--dynamic-list=' + meson.current_source_dir() / 'exports.list',
    dependencies: plugin_dep,
)
meson.override_dependency('forage-command', command_dep)

install_subdir('forage', install_dir: get_option('includedir'))
install_data('exports.list', install_dir: get_option('libdir') / 'forage')
pkgconfig.generate(
    name: 'forage-plugin',
    description: 'The interface for a module that the forage command loads',
    requires: ['forage', fmt_dep],
)
pkgconfig.generate(
    plugin_library,
    name: 'forage-command',
    filebase: 'forage-command',
    description: 'The forage command line, for a program with problems of its own',
    libraries: '-Wl,--dynamic-list=${libdir}/forage/exports.list',
    requires: 'forage',
)
