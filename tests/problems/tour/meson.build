suite = {
    'sources': files('cheapest_tour_test.cpp', 'formats_test.cpp', 'moves_test.cpp', 'plugin_test.cpp'),
    'dependencies': [support_dep],
}
