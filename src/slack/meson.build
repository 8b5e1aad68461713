slack_sources = files(
  'tdad-slack-add.c',
  'tdad-slack-api.c',
  'tdad-slack-chat.c',
  'tdad-slack-command.c',
  'tdad-slack-connection-test.c',
  'tdad-slack-edit.c',
  'tdad-slack-host.c',
  'tdad-slack-inbox.c',
  'tdad-slack-object.c',
  'tdad-slack-pace.c',
  'tdad-slack-post.c',
  'tdad-slack-progress.c',
  'tdad-slack-publisher.c',
  'tdad-slack-request.c',
  'tdad-slack-run.c',
  'tdad-slack-screenshot.c',
  'tdad-slack-setup.c',
  'tdad-slack-socket.c',
  'tdad-slack-tab.c',
  'tdad-slack.c',
  'views/tdad-slack-feature.c',
  'views/tdad-slack-overview.c',
  'views/tdad-slack-page.c',
  'views/tdad-slack-parts.c',
  'views/tdad-slack-scene.c',
  'views/tdad-slack-terminal.c',
  'views/tdad-slack-text.c',
)

# A library of its own: these two load dozens more, which `tdad hook` has no time for.
slack_deps = [
  dependency('libsoup-3.0', version: '>= 3.2'),
  dependency('libsecret-1', version: '>= 0.20'),
]
slack_dep = declare_dependency(
  link_with: static_library(
    'tdad-slack',
    slack_sources,
    dependencies: [core_deps, slack_deps],
    include_directories: '..',
  ),
  dependencies: [core_dep, slack_deps],
)
