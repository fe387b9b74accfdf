project(
  'gridrec',
  'c',
  version: '1.2.0',
  meson_version: '>= 0.61',
  default_options: ['c_std=c11', 'buildtype=release', 'warning_level=3'],
)

cc = meson.get_compiler('c')
glib = dependency('glib-2.0', version: '>= 2.72')
libm = cc.find_library('m', required: false)
threads = dependency('threads')

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_72',
  '-DGRIDREC_VERSION="@0@"'.format(meson.project_version()),
  language: 'c',
)

# Assertions state invariants. The sanitized and debug builds check them.
if get_option('b_sanitize') == 'none' and not get_option('debug')
  add_project_arguments('-DNDEBUG', language: 'c')
endif

strict_warnings = cc.get_supported_arguments(
  '-Wcast-qual',
  '-Wconversion',
  '-Wformat=2',
  '-Wmissing-prototypes',
  '-Wshadow',
  '-Wsign-conversion',
  '-Wstrict-prototypes',
  '-Wundef',
  '-Wvla',
  '-Wwrite-strings',
)

public_includes = include_directories('include')
# A package holds a judge's files side by side, so those include each other without a folder.
includes = [public_includes, include_directories('src', 'src/commands', 'src/judge', 'problems')]

is_package = get_option('python_package')
library_sources = []
library_dependencies = [glib, libm, threads]
package_files = []
subdir('problems')
subdir('src')

if is_package
  python = import('python').find_installation()
  python_dep = python.dependency()
  subdir('src/python')
  subdir_done()
endif

subdir('include')

# Declared here so that it lands at the top of the build folder.
gridrec = executable(
  'gridrec',
  'src/cli/main.c',
  c_args: strict_warnings,
  link_with: cli,
  dependencies: internals_dep,
  install: true,
)

if not meson.is_subproject()
  # The tests take the Python package in where it can be built. Nothing else needs it.
  python = import('python').find_installation()
  python_dep = python.dependency(required: false)
  if python_dep.found()
    subdir('src/python')
  endif
  subdir('tests')
endif
