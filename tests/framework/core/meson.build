suite = {
    'sources': files(
        'algorithms_test.cpp',
        'backtrack_test.cpp',
        'boost_graph_test.cpp',
        'enumerate_test.cpp',
        'everyday_test.cpp',
        'limits_test.cpp',
        'local_search_test.cpp',
        'many_paths_test.cpp',
        'maps_and_counts_test.cpp',
        'mistakes_test.cpp',
        'newcomer_test.cpp',
        'open_list_test.cpp',
        'optimize_test.cpp',
        'packing_test.cpp',
        'paths_test.cpp',
        'public_types_test.cpp',
        'random_graph.cpp',
        'random_test.cpp',
        'resumable_test.cpp',
        'shared_search_test.cpp',
        'small_searches_test.cpp',
        'states_test.cpp',
        'threads_test.cpp',
    ),
}

test('mistakes', find_program('mistakes.sh'), args: cpp.cmd_array(), suite: 'compiler', timeout: 300)
