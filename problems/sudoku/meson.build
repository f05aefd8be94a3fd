# Each kernel is compiled for its own instruction set, and runs only where the CPU has it.
kernel_flags = {'portable': []}
if host_machine.cpu_family() == 'x86_64'
    kernel_flags += {'avx2': ['-mavx2'], 'avx512': ['-mavx512vl', '-mavx512bw', '-mavx512bitalg']}
endif
kernels = []
foreach instructions, flags : kernel_flags
    kernels += static_library(
        'forage-sudoku-' + instructions,
        'search/kernel/@0@.cpp'.format(instructions),
        cpp_args: flags,
        dependencies: problems_include_dep,
        implicit_include_directories: false,
    )
endforeach

problem = {
    'sources': files(
        'model/board.cpp',
        'search/game.cpp',
        'search/puzzle.cpp',
        'search/solve.cpp',
        'search/tutor/alternating_chain.cpp',
        'search/tutor/deduction.cpp',
        'search/tutor/explain.cpp',
        'search/tutor/forcing_chain.cpp',
        'search/tutor/generate.cpp',
        'formats/formats.cpp',
        'formats/open_sudoku.cpp',
        'formats/saved_game.cpp',
        'formats/scanner.cpp',
        'formats/splitter.cpp',
    ),
    'options': one_source,
    'link_whole': kernels,
    'headers': files(
        'assignments.hpp',
        'board.hpp',
        'check.hpp',
        'explain.hpp',
        'formats.hpp',
        'game.hpp',
        'generate.hpp',
        'saved_game.hpp',
        'solve.hpp',
        'sudoku.hpp',
        'technique.hpp',
    ),
    'dependencies': [fmt_dep, dependency('pugixml')],
    'plugin_sources': files(
        'plugin/dialogue.cpp',
        'plugin/generate_verb.cpp',
        'plugin/input.cpp',
        'plugin/output.cpp',
        'plugin/play_verb.cpp',
        'plugin/plugin.cpp',
        'plugin/print_verb.cpp',
        'plugin/saving.cpp',
        'plugin/tutor_verbs.cpp',
    ),
}
