if cpp.has_header('boost/graph/astar_search.hpp', dependencies: boost_dep)
    bench_exe = executable(
        'forage-bench',
        'boost_graph.cpp',
        'budget.cpp',
        'generic.cpp',
        'inputs.cpp',
        'main.cpp',
        'measure.cpp',
        'small.cpp',
        'textbook.cpp',
        'tour.cpp',
        dependencies: [forage_dep, fmt_dep],
        build_by_default: false,
    )
endif
