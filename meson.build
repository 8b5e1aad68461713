project(
  'tdad',
  'c',
  version: '0.2.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=debugoptimized'],
)

fs = import('fs')
gnome = import('gnome')
i18n = import('i18n')

app_id = 'app.tdad.Desktop'
# Where the Flatpak keeps the programs that run outside it, below its prefix.
flatpak_host_folder = 'host'

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DG_LOG_DOMAIN="tdad"',
  '-DGETTEXT_PACKAGE="tdad"',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  meson.get_compiler('c').get_supported_arguments(
    '-Wno-unused-parameter',
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wshadow',
  ),
  language: 'c',
)

subdir('resources')
subdir('data')
subdir('src')
subdir('po')

if meson.can_run_host_binaries()
  custom_target(
    output: 'tdad.1',
    command: [tdad, '--manual'],
    capture: true,
    install: true,
    install_dir: get_option('mandir') / 'man1',
  )
endif
if get_option('flatpak')
  install_data('flatpak/tdad', install_dir: flatpak_host_folder)
endif
if get_option('tests')
  subdir('tests')
endif
