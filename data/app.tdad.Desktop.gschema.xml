<?xml version="1.0" encoding="UTF-8"?>
<schemalist>
  <schema id="app.tdad.Desktop" path="/app/tdad/Desktop/">
    <key name="default-width" type="i">
      <default>1200</default>
      <summary>Width of a new window</summary>
    </key>
    <key name="default-height" type="i">
      <default>780</default>
      <summary>Height of a new window</summary>
    </key>
    <key name="maximized" type="b">
      <default>false</default>
      <summary>Whether a new window is maximized</summary>
    </key>
    <key name="style" type="s">
      <choices>
        <choice value="system"/>
        <choice value="light"/>
        <choice value="dark"/>
      </choices>
      <default>'system'</default>
      <summary>Whether windows are light, dark or as the system prefers</summary>
    </key>
    <key name="inspector-visible" type="b">
      <default>true</default>
      <summary>Whether the inspector shows</summary>
    </key>
    <key name="inspector-width" type="i">
      <default>380</default>
      <summary>Width of the inspector</summary>
    </key>
    <key name="panel-height" type="i">
      <default>260</default>
      <summary>Height of the terminals</summary>
    </key>
    <key name="diff-side-by-side" type="b">
      <default>false</default>
      <summary>Whether a diff shows old and new side by side, where there is room</summary>
    </key>
    <key name="features-layout" type="s">
      <default>'list'</default>
      <summary>Whether the Features view is a list or a board</summary>
    </key>
    <key name="features-sort" type="s">
      <default>'state'</default>
      <summary>What the Features view is sorted by</summary>
    </key>
    <key name="features-reversed" type="b">
      <default>false</default>
      <summary>Whether the order of the Features view is reversed</summary>
    </key>
    <key name="recent-projects" type="as">
      <default>[]</default>
      <summary>The folders of the projects that were opened last, newest first</summary>
    </key>
    <key name="slack-project" type="s">
      <default>''</default>
      <summary>The folder of the project that Slack controls while it is open, if any</summary>
    </key>
    <key name="slack-users" type="s">
      <default>''</default>
      <summary>The member IDs that may use the Slack app, with commas</summary>
    </key>
    <key name="slack-screenshots" type="b">
      <default>false</default>
      <summary>Whether failures’ screenshots are sent to Slack</summary>
    </key>
    <key name="slack-tokens-changed" type="x">
      <default>0</default>
      <summary>When a token in the keyring last changed, so that every window hears of it</summary>
    </key>
  </schema>
</schemalist>
