# What both programs carry inside them, so that they work from any prefix. The folders are listed
# when meson configures: after adding a file to one, run `meson setup --reconfigure`.
list_resources = find_program('../build-aux/list-resources')
core_manifest = configure_file(
  output: 'tdad-core.gresource.xml',
  command: [
    list_resources,
    '/app/tdad',
    '.',
    'data/example',
    'prompts',
    'resources/agents',
    'resources/gherkin',
    'resources/guard',
    'resources/manual',
    'resources/masking',
    'resources/mutation',
    'resources/playwright',
    'resources/runners',
    'resources/sandbox',
    'resources/scan',
    'resources/skeletons',
    'resources/slack',
  ],
  capture: true,
)

core_resources = gnome.compile_resources(
  'tdad-core-resources',
  core_manifest,
  source_dir: '..',
  c_name: 'tdad_core',
)
