fuzz_sources = files(
    'boggle.cpp',
    'bus.cpp',
    'command_line.cpp',
    'dialogue.cpp',
    'graph.cpp',
    'grid.cpp',
    'main.cpp',
    'mode.cpp',
    'sudoku.cpp',
    'text.cpp',
    'tiles.cpp',
    'tour.cpp',
    'transit.cpp',
)
fuzz_needs = [plugin_dep]
foreach name, dep : problem_deps
    fuzz_needs += dep
endforeach

if '-fsanitize=fuzzer-no-link' in get_option('cpp_args')
    executable(
        'forage-fuzz',
        fuzz_sources,
        # The dialogue needs nothing else of its plugin.
        '../../problems/sudoku/plugin/dialogue.cpp',
        '../../problems/sudoku/plugin/input.cpp',
        '../../problems/sudoku/plugin/saving.cpp',
        dependencies: fuzz_needs,
        link_args: '-fsanitize=fuzzer',
    )
else
    # Never built: it tells clang-tidy how the sources compile.
    static_library('forage-fuzz', fuzz_sources, dependencies: fuzz_needs, build_by_default: false)
endif
