problem = {
    'sources': files(
        'model/cost_map.cpp',
        'search/jumps.cpp',
        'search/steps.cpp',
        'formats/maps.cpp',
        'formats/scenario.cpp',
    ),
    'library_only_sources': files('search/route.cpp'),
    'options': one_source,
    'headers': files('cost_map.hpp', 'formats.hpp', 'grid.hpp', 'moves.hpp', 'route.hpp'),
    'plugin_sources': files('plugin/picture.cpp', 'plugin/plugin.cpp'),
}
