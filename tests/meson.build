# Unit tests, in folders that mirror src/: every test-*.c is a program. The cli/ and gui/ suites
# are pytest's. After adding a file, run `meson setup --reconfigure`.
unit_tests = run_command('find', '.', '-name', 'test-*.c', check: true).stdout().split()

# Our programs look for the supervisor beside themselves.
test_supervisor = custom_target(
  input: supervisor,
  output: 'tdad-supervisor',
  command: ['cp', '@INPUT@', '@OUTPUT@'],
  build_by_default: true,
)

test_support = static_library('test-support', 'support/scratch.c', dependencies: core_deps)

foreach source : unit_tests
  libraries = [test_support]
  uses = fs.name(fs.parent(source)) == 'slack' ? slack_dep : core_dep
  if fs.name(fs.parent(source)) == 'ui'
    if not get_option('desktop')
      continue
    endif
    libraries += geometry_lib
  endif
  test(
    fs.stem(source),
    executable(fs.stem(source), source, dependencies: uses, link_with: libraries),
    depends: test_supervisor,
    env: ['G_TEST_SRCDIR=' + meson.current_source_dir()],
    protocol: 'tap',
    suite: fs.name(fs.parent(source)),
    timeout: 600,
  )
endforeach

# Links only with clang; see build-aux/fuzz.
executable(
  'fuzz-parsers',
  'fuzz/code.c',
  'fuzz/diff.c',
  'fuzz/fuzz.c',
  'fuzz/output.c',
  'fuzz/slack.c',
  'fuzz/stored.c',
  # The window is not built for this.
  '../src/ui/diff/tdad-diff-comment.c',
  '../src/ui/diff/tdad-diff-notes.c',
  '../src/ui/diff/tdad-diff-rows.c',
  '../src/ui/diff/tdad-diff-wording.c',
  '../src/ui/diff/tdad-line-pairs.c',
  '../src/ui/diff/tdad-patch.c',
  '../src/ui/diff/tdad-word-diff.c',
  dependencies: slack_dep,
  link_args: '-fsanitize=fuzzer',
  build_by_default: false,
)
