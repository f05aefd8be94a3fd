problem = {
    'sources': files(
        'formats/dot.cpp',
        'formats/edge_rows.cpp',
        'formats/formats.cpp',
        'formats/graphml.cpp',
        'formats/networkx_rows.cpp',
        'formats/node_link.cpp',
        'formats/numbered_nodes.cpp',
        'model/network.cpp',
        'search/matrix.cpp',
        'search/router.cpp',
        'search/routes.cpp',
    ),
    'options': one_source,
    # In so large a source, g++ would use up its allowance for inlining before it reached the readers' loops.
    'cpp_args': get_option('debug') ? [] : cpp.get_supported_arguments('--param=inline-unit-growth=100'),
    'headers': files('edge_list.hpp', 'formats.hpp', 'graph.hpp', 'matrix.hpp', 'network.hpp', 'router.hpp', 'routes.hpp'),
    'dependencies': [
        dependency('boost', version: '>=1.81', modules: ['json']),
        dependency('libcgraph', include_type: 'system'),
        dependency('pugixml'),
    ],
    'plugin_sources': files('plugin/plugin.cpp'),
}
