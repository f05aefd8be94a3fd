word_lists = [get_option('word_list')]
word_list_notice = get_option('word_list_notice')
if word_lists == ['']
    word_lists = []
    foreach kind : ['english', 'american']
        foreach size : [10, 20, 35, 40, 50, 55, 60, 70]
            word_lists += get_option('scowl_dir') / '@0@-words.@1@'.format(kind, size)
        endforeach
    endforeach
    if not import('fs').is_file(word_lists[0])
        error('Boggle needs a word list: install the scowl package, or set -Dscowl_dir=FOLDER or -Dword_list=FILE')
    endif
    word_list_notice = '../../data/boggle/SCOWL-NOTICE.txt'
else
    word_lists = [meson.project_source_root() / word_lists[0]]
    word_list_notice = word_list_notice == '' ? 'model/no_notice.txt' : meson.project_source_root() / word_list_notice
endif
install_data(word_list_notice, install_dir: get_option('datadir') / 'doc/forage', rename: 'word-list-notice.txt')

built_in_words = custom_target(
    input: files(word_list_notice, word_lists),
    output: 'built_in_words.cpp',
    command: [find_program('model/embed_words.sh'), '@INPUT@'],
    capture: true,
)

problem = {
    'sources': [
        files('model/board.cpp', 'model/dice.cpp', 'model/letters.cpp'),
        files('model/lexicon.cpp'),
        files('search/optimize.cpp', 'search/problem.cpp'),
        files('formats/formats.cpp', 'formats/word_list.cpp'),
    ],
    'options': one_source,
    # The list is an object of its own, so that only the programs which use it hold it.
    'link_whole': static_library('boggle-words', built_in_words, dependencies: problems_include_dep),
    'headers': [
        files('board.hpp', 'boggle.hpp', 'dice.hpp', 'dictionary.hpp', 'formats.hpp', 'optimize.hpp', 'problem.hpp'),
        files('word_paths.hpp'),
    ],
    'dependencies': [utf8proc_dep],
    'plugin_sources': files('plugin/pictures.cpp', 'plugin/plugin.cpp', 'plugin/solve_verb.cpp'),
}
