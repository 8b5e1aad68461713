install_data(
  'completion/tdad.bash',
  'completion/tdad.fish',
  'completion/tdad.zsh',
  rename: [
    'bash-completion/completions/tdad',
    'fish/vendor_completions.d/tdad.fish',
    'zsh/site-functions/_tdad',
  ],
  install_dir: get_option('datadir'),
)

if get_option('desktop')
  places = {
    # In full, since the desktop's PATH may lack the prefix.
    'bindir': get_option('prefix') / get_option('bindir'),
    'public_url': get_option('public_url'),
  }
  foreach file : [['desktop', '.desktop', 'applications'], ['xml', '.metainfo.xml', 'metainfo']]
    name = app_id + file[1]
    i18n.merge_file(
      type: file[0],
      input: configure_file(input: name + '.in', output: name + '.in', configuration: places),
      output: name,
      po_dir: '../po',
      install: true,
      install_dir: get_option('datadir') / file[2],
    )
  endforeach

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

  gnome.post_install(glib_compile_schemas: true, gtk_update_icon_cache: true)
endif
