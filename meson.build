project(
    'forage',
    'cpp',
    version: '2.0.0',
    meson_version: '>=1.0.0',
    # Without dpkg-dev, Meson would choose lib64, where Debian's pkg-config and CMake do not look.
    default_options: ['buildtype=release', 'cpp_std=c++20', 'warning_level=3', 'b_ndebug=if-release', 'libdir=lib'],
)

pkgconfig = import('pkgconfig')
cpp = meson.get_compiler('cpp')
core_only = get_option('core_only')

# Most of a small file's compile time goes to its headers, so plugins and tests are compiled as one source a target.
one_source = ['unity=on', 'unity_size=1000']
add_project_arguments(cpp.get_supported_arguments('-Wno-subobject-linkage'), language: 'cpp') # it misfires on them

# Clang 19 warns of a deprecated call inside libstdc++ 12's stable_sort. g++ still reports any of the project's own.
add_project_arguments(cpp.get_id() == 'clang' ? ['-Wno-deprecated-declarations'] : [], language: 'cpp')

# A plugin instantiates every algorithm, which takes minutes when both optimised and sanitized.
plugin_options = one_source + (get_option('b_sanitize') == 'none' ? [] : ['optimization=0'])

subdir('framework')
if not core_only
    subdir('problems')
    subdir('apps')
    subdir('tests')
endif
subdir('cmake')
