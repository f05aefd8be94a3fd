problem = {
    'sources': files('model/map.cpp', 'formats/map_reader.cpp'),
    'options': one_source,
    'headers': files('formats.hpp', 'grid.hpp', 'map.hpp', 'position.hpp'),
}
