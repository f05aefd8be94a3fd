problem = {
    'sources': files(
        'formats/matrix.cpp',
        'formats/readers.cpp',
        'formats/stop_table.cpp',
        'formats/tsplib.cpp',
        'model/rules.cpp',
        'search/neighbourhood.cpp',
        'search/planner.cpp',
        'search/spanning_tree.cpp',
        'search/timing.cpp',
    ),
    'library_only_sources': files('search/cheapest_tour.cpp'),
    'options': one_source,
    'headers': files('cheapest_tour.hpp', 'formats.hpp', 'instance.hpp', 'result.hpp', 'tour.hpp'),
    'plugin_sources': files('plugin/itinerary.cpp', 'plugin/picture.cpp', 'plugin/plugin.cpp'),
}
