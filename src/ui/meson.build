# These need no GTK, and are unit tested.
plain_sources = [
  'agents/tdad-wall-grid.c',
  'canvas/tdad-arrangement.c',
  'canvas/tdad-expansion.c',
  'canvas/tdad-faces.c',
  'canvas/tdad-geometry.c',
  'canvas/tdad-level.c',
  'canvas/tdad-occupancy.c',
  'canvas/tdad-placement.c',
  'canvas/tdad-route.c',
  'canvas/tdad-scene-search.c',
  'canvas/tdad-scene.c',
  'canvas/tdad-spacing.c',
  'canvas/tdad-views.c',
  'diff/tdad-diff-comment.c',
  'diff/tdad-diff-notes.c',
  'diff/tdad-diff-rows.c',
  'diff/tdad-diff-search.c',
  'diff/tdad-diff-selection.c',
  'diff/tdad-diff-wording.c',
  'diff/tdad-line-pairs.c',
  'diff/tdad-patch.c',
  'diff/tdad-word-diff.c',
  'help/tdad-manual.c',
]
geometry_lib = static_library(
  'tdad-geometry',
  plain_sources,
  dependencies: [core_deps, dependency('libgvc')],
  include_directories: '..',
)

# The window is every other C file here. After adding one, run `meson setup --reconfigure`.
desktop_sources = []
foreach source : run_command(
  'sh', '-c', 'find * -name "*.c" | LC_ALL=C sort',
  check: true,
).stdout().split()
  if source not in plain_sources
    desktop_sources += files(source)
  endif
endforeach

# The arguments of list-resources for each.
foreach name, place : {
  'desktop': ['/app/tdad/Desktop', 'resources/ui', '.'],
  'icons': ['/app/tdad/Desktop/icons/scalable/apps', 'data/icons', '.'],
  'manual': ['/app/tdad', '.', 'docs', '-maxdepth', '1'],
}
  desktop_sources += gnome.compile_resources(
    f'tdad-@name@-resources',
    configure_file(
      output: f'tdad-@name@.gresource.xml',
      command: [list_resources, place],
      capture: true,
    ),
    source_dir: '../..' / place[1],
    c_name: f'tdad_@name@',
  )
endforeach

# Pinned, so that newer libraries neither lend us newer calls nor warn about older ones.
desktop_dep = declare_dependency(
  compile_args: [
    '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
    '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
    '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
    '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  ],
  link_with: geometry_lib,
  dependencies: [
    slack_dep,
    dependency('gtk4', version: '>= 4.8'),
    dependency('gtksourceview-5', version: '>= 5.6'),
    dependency('libpcre2-8').partial_dependency(compile_args: true),
    dependency('libadwaita-1', version: '>= 1.2'),
    dependency('vte-2.91-gtk4', version: '>= 0.70'),
  ],
)
