suite = {
    'sources': files('edge_list_test.cpp', 'formats_test.cpp', 'plugin_test.cpp', 'router_test.cpp'),
    'dependencies': [support_dep],
}
