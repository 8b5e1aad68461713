<?xml version="1.0"?>
<testsuites><testsuite name="s">
<testcase name="a" classname="s" time="0.5"><failure message="m">at a.js:1:2</failure></testcase>
<testcase name="b"><skipped/><system-out><![CDATA[x]]></system-out></testcase>
<testcase name="c"><error>&amp;</error><flakyFailure/></testcase>
</testsuite></testsuites>
