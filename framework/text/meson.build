text_sources = files(
    'src/decoder.cpp',
    'src/error.cpp',
    'src/fields.cpp',
    'src/files.cpp',
    'src/header.cpp',
    'src/headings.cpp',
    'src/lines.cpp',
    'src/nested_lists.cpp',
    'src/sample.cpp',
    'src/strings.cpp',
    'src/table.cpp',
)

text_library = static_library(
    'forage-text',
    text_sources,
    override_options: one_source,
    dependencies: [fmt_dep, utf8proc_dep, zlib_dep],
    install: true,
)
text_dep = declare_dependency(include_directories: '.', link_with: text_library, dependencies: fmt_dep)
meson.override_dependency('forage-text', text_dep)

install_subdir('forage', install_dir: get_option('includedir'))
pkgconfig.generate(text_library, description: 'Text decoding, fields and input errors for forage')
