text_sources = files(
    'src/error.cpp',
    'src/fields.cpp',
    'src/files.cpp',
    'src/headings.cpp',
    'src/layout.cpp',
    'src/lines.cpp',
    'src/nested_lists.cpp',
    'src/strings.cpp',
    'src/table.cpp',
)

text_library = static_library(
    'forage-text',
    text_sources,
    override_options: one_source,
    dependencies: [boost_dep, fmt_dep, utf8proc_dep, zlib_dep],
    install: true,
)
text_dep = declare_dependency(include_directories: '.', link_with: text_library, dependencies: fmt_dep)
meson.override_dependency('forage-text', text_dep)

install_subdir('forage', install_dir: get_option('includedir'))
pkgconfig.generate(text_library, description: 'Text decoding, fields and input errors for forage')
