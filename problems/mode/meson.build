problem = {
    'sources': files('formats/csv.cpp', 'formats/lists.cpp', 'model/codes.cpp'),
    'options': one_source,
    'headers': files('codes.hpp', 'grid_mode.hpp', 'mode.hpp'),
    'plugin_sources': files('plugin/plugin.cpp'),
}
