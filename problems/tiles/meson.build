problem = {
    'sources': files(
        'formats/board_splitter.cpp',
        'formats/formats.cpp',
        'model/board.cpp',
        'search/estimator.cpp',
        'search/pattern_table.cpp',
        'search/solver.cpp',
        'search/table_cache.cpp',
    ),
    'options': one_source,
    'headers': files('board.hpp', 'estimator.hpp', 'formats.hpp', 'problem.hpp', 'solver.hpp', 'tiles.hpp'),
    'dependencies': [dependency('libxxhash')],
    'plugin_sources': files('plugin/plugin.cpp'),
}
