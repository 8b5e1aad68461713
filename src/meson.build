# The core is every C file in these folders. After adding one, run `meson setup --reconfigure`.
core_folders = '''
  base process graph git stack project runner store proof prompt agent guard sandbox forge
  status edit import chat setup workspace landing job autopilot service review
'''.split()
core_sources = files(
  run_command(
    'sh', '-c', 'find "$@" -name "tdad-*.c" | LC_ALL=C sort', 'sh', core_folders,
    check: true,
  ).stdout().split(),
)
supervisor_sources = files(
  run_command('sh', '-c', 'ls process/supervisor/*.c', check: true).stdout().split(),
  'process/tdad-local.c',
  'process/tdad-wire.c',
)

# Installed paths are kept relative to bindir, so that a prefix can be moved.
up_from_bindir = ''
foreach part : get_option('bindir').split('/')
  up_from_bindir += '../'
endforeach
build_info = configuration_data()
build_info.set_quoted('TDAD_VERSION', meson.project_version())
build_info.set_quoted('TDAD_APP_ID', app_id)
build_info.set_quoted('TDAD_LIBEXEC_FROM_BIN', up_from_bindir / get_option('libexecdir'))
build_info.set_quoted('TDAD_DATA_FROM_BIN', up_from_bindir / get_option('datadir') / 'tdad')
build_info.set_quoted('TDAD_LOCALE_FROM_BIN', up_from_bindir / get_option('localedir'))
build_info.set_quoted('TDAD_FLATPAK_HOST_FOLDER', flatpak_host_folder)
configure_file(output: 'tdad-build-info.h', configuration: build_info)

core_deps = [
  dependency('gio-unix-2.0', version: '>= 2.74'),
  dependency('json-glib-1.0', version: '>= 1.6'),
  dependency('sqlite3'),
  meson.get_compiler('c').find_library('m'),
]
core_lib = static_library('tdad-core', core_sources, core_resources, dependencies: core_deps)
core_dep = declare_dependency(
  link_whole: core_lib,
  dependencies: core_deps,
  include_directories: '.',
)

# The programs are built side by side here, which is where they look for each other.
supervisor = executable(
  'tdad-supervisor',
  supervisor_sources,
  link_args: get_option('flatpak') ? ['-static'] : [],
  install: true,
  install_dir: get_option('flatpak') ? flatpak_host_folder : get_option('libexecdir'),
)

subdir('slack')
subdir('cli')
tdad = executable('tdad', cli_sources, dependencies: core_dep, install: true)
executable(
  'tdad-slack',
  slack_server_sources,
  dependencies: slack_dep,
  install: true,
  install_dir: get_option('libexecdir'),
)

if get_option('desktop')
  subdir('ui')
  executable(
    'tdad-desktop',
    desktop_sources,
    dependencies: desktop_dep,
    link_depends: window_schema,
    install: true,
  )
endif
