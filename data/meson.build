if get_option('desktop')
  i18n.merge_file(
    type: 'desktop',
    input: app_id + '.desktop.in',
    output: app_id + '.desktop',
    po_dir: '../po',
    install: true,
    install_dir: get_option('datadir') / 'applications',
  )

  icon_theme = get_option('datadir') / 'icons/hicolor'
  install_data('icons' / app_id + '.svg', install_dir: icon_theme / 'scalable/apps')
  install_data('icons' / app_id + '-symbolic.svg', install_dir: icon_theme / 'symbolic/apps')
endif
