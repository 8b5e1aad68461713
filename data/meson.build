if get_option('desktop')
  i18n.merge_file(
    type: 'desktop',
    input: app_id + '.desktop.in',
    output: app_id + '.desktop',
    po_dir: '../po',
    install: true,
    install_dir: get_option('datadir') / 'applications',
  )

  # The window reads its own compiled copy, which is there under any prefix and in the build folder.
  window_schema = custom_target(
    input: app_id + '.gschema.xml',
    output: 'gschemas.compiled',
    command: [
      find_program('glib-compile-schemas'),
      '--strict',
      '--targetdir=@OUTDIR@',
      meson.current_source_dir(),
    ],
    install: true,
    install_dir: get_option('datadir') / 'tdad',
  )
  install_data(app_id + '.gschema.xml', install_dir: get_option('datadir') / 'glib-2.0/schemas')

  icon_theme = get_option('datadir') / 'icons/hicolor'
  install_data('icons' / app_id + '.svg', install_dir: icon_theme / 'scalable/apps')
  install_data('icons' / app_id + '-symbolic.svg', install_dir: icon_theme / 'symbolic/apps')
endif
