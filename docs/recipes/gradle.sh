#!/bin/sh
# Runs one test class with Gradle, for TDAD's `junit` runner: sh gradle.sh {file} {report}
class=${1#*src/test/*/}
class=$(echo "${class%.*}" | tr / .)
module=${1%src/test/*}
reports=${module}build/test-results/test
gradle=gradle
[ ! -x gradlew ] || gradle=./gradlew

# Without its old results, and without the build cache, Gradle really runs the tests.
rm -rf "$reports"
$gradle --no-daemon --no-build-cache --quiet --project-dir "./$module" test --tests "$class"
status=$?

# Nested classes may have reports of their own. A build that fails leaves none.
if [ -d "$reports" ]; then
  { echo '<testsuites>'; sed 's/<?xml[^>]*>//' "$reports"/TEST-*.xml; echo '</testsuites>'; } > "$2"
fi
exit $status
