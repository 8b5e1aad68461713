# What both programs carry inside them, so that they work from any prefix. The folders are listed
# when meson configures: after adding a file to one, run `meson setup --reconfigure`.
core_manifest = configure_file(
  output: 'tdad-core.gresource.xml',
  command: [
    find_program('../build-aux/list-resources'),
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
