# The canvas's geometry needs no GTK, and is unit tested.
geometry_lib = static_library(
  'tdad-geometry',
  'canvas/tdad-geometry.c',
  'canvas/tdad-occupancy.c',
  'canvas/tdad-placement.c',
  'canvas/tdad-route.c',
  'canvas/tdad-scene.c',
  'editing/tdad-search.c',
  dependencies: core_deps,
  include_directories: '..',
)

desktop_sources = files(
  'canvas/tdad-backdrop.c',
  'canvas/tdad-canvas-input.c',
  'canvas/tdad-canvas-page.c',
  'canvas/tdad-canvas.c',
  'canvas/tdad-card-pool.c',
  'canvas/tdad-card.c',
  'dialogs/tdad-start-dialog.c',
  'dialogs/tdad-trust-dialog.c',
  'editing/tdad-editor-edits.c',
  'editing/tdad-editor.c',
  'editing/tdad-picker.c',
  'editing/tdad-pickers.c',
  'main.c',
  'model/tdad-control.c',
  'model/tdad-navigator.c',
  'model/tdad-step-offer.c',
  'model/tdad-test-run.c',
  'model/tdad-wording.c',
  'tdad-application.c',
  'tdad-autopilot-button.c',
  'tdad-breadcrumbs.c',
  'tdad-feedback.c',
  'tdad-look.c',
  'tdad-meter.c',
  'tdad-problem-bar.c',
  'tdad-prompt-copy.c',
  'tdad-step-bar.c',
  'tdad-window.c',
  'tdad-workbench.c',
  'terminal/tdad-agent-view.c',
  'terminal/tdad-panel.c',
  'terminal/tdad-summary-view.c',
  'terminal/tdad-terminal.c',
)

desktop_sources += gnome.compile_resources(
  'tdad-desktop-resources',
  '../../resources/ui/desktop.gresource.xml',
  source_dir: ['../../resources/ui', '../../data/icons'],
  c_name: 'tdad_desktop',
)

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
    core_dep,
    dependency('gtk4', version: '>= 4.8'),
    dependency('libadwaita-1', version: '>= 1.2'),
    dependency('vte-2.91-gtk4', version: '>= 0.70'),
  ],
)
