#!/bin/sh
# Runs one test class with Maven, for TDAD's `junit` runner: sh maven.sh {file} {report}
class=${1#*src/test/*/}
class=${class%.*}
module=${1%src/test/*}
reports=${module}target/surefire-reports

rm -rf "$reports"
mvn --batch-mode --quiet test --projects "./$module" --also-make -Dtest="$class" \
  -DfailIfNoTests=false -Dsurefire.failIfNoSpecifiedTests=false
status=$?

# Nested classes may have reports of their own. A build that fails leaves none.
if [ -d "$reports" ]; then
  { echo '<testsuites>'; sed 's/<?xml[^>]*>//' "$reports"/TEST-*.xml; echo '</testsuites>'; } > "$2"
fi
exit $status
