<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/tdad/Desktop">
    <file>agent-group.ui</file>
    <file>agent-view.ui</file>
    <file>answer-dialog.ui</file>
    <file>autopilot-button.ui</file>
    <file>autopilot.css</file>
    <file>brief-form.ui</file>
    <file>canvas-menus.ui</file>
    <file>canvas-page.ui</file>
    <file>canvas.css</file>
    <file>card.ui</file>
    <file>changes-page.ui</file>
    <file>code-card.ui</file>
    <file>detection-dialog.ui</file>
    <file>doctor-view.ui</file>
    <file>document-view.ui</file>
    <file>failure-view.ui</file>
    <file>files-page.ui</file>
    <file>form-dialog.ui</file>
    <file>guard-page.ui</file>
    <file>guide.ui</file>
    <file>insight-card.ui</file>
    <file>insights.css</file>
    <file>insights.ui</file>
    <file>inspector.ui</file>
    <file>install-offer.ui</file>
    <file>links-view.ui</file>
    <file>log-button.ui</file>
    <file>message-dialog.ui</file>
    <file>name-dialog.ui</file>
    <file>overview-page.ui</file>
    <file>panel.ui</file>
    <file>picker.ui</file>
    <file>place-dialog.ui</file>
    <file>preferences.ui</file>
    <file>problem-bar.ui</file>
    <file>pull-row.ui</file>
    <file>question-card.ui</file>
    <file>queue-popover.ui</file>
    <file>queue-row.ui</file>
    <file>results-page.ui</file>
    <file>servers-view.ui</file>
    <file>shortcuts.ui</file>
    <file>slack-preferences.ui</file>
    <file>standing.ui</file>
    <file>start-dialog.ui</file>
    <file>step-bar.ui</file>
    <file>strength-view.ui</file>
    <file>summary-view.ui</file>
    <file>template-editor.ui</file>
    <file>terminal-pane.ui</file>
    <file>trend-chart.ui</file>
    <file>trust-dialog.ui</file>
    <file>welcome.css</file>
    <file>welcome.ui</file>
    <file>window.ui</file>
    <file>workbench.ui</file>
    <file>style.css</file>
    <file>style-dark.css</file>
    <file>style-hc.css</file>
    <file>languages/gherkin.lang</file>
  </gresource>
  <gresource prefix="/app/tdad/Desktop/icons/scalable/actions">
    <file alias="tdad-arrange-symbolic.svg">icons/tdad-arrange-symbolic.svg</file>
    <file alias="tdad-error-symbolic.svg">icons/tdad-error-symbolic.svg</file>
    <file alias="tdad-fit-symbolic.svg">icons/tdad-fit-symbolic.svg</file>
    <file alias="tdad-flag-symbolic.svg">icons/tdad-flag-symbolic.svg</file>
    <file alias="tdad-graph-symbolic.svg">icons/tdad-graph-symbolic.svg</file>
    <file alias="tdad-green-symbolic.svg">icons/tdad-green-symbolic.svg</file>
    <file alias="tdad-guard-symbolic.svg">icons/tdad-guard-symbolic.svg</file>
    <file alias="tdad-insights-symbolic.svg">icons/tdad-insights-symbolic.svg</file>
    <file alias="tdad-inspector-symbolic.svg">icons/tdad-inspector-symbolic.svg</file>
    <file alias="tdad-list-symbolic.svg">icons/tdad-list-symbolic.svg</file>
    <file alias="tdad-panel-symbolic.svg">icons/tdad-panel-symbolic.svg</file>
    <file alias="tdad-pending-symbolic.svg">icons/tdad-pending-symbolic.svg</file>
    <file alias="tdad-phone-symbolic.svg">icons/tdad-phone-symbolic.svg</file>
    <file alias="tdad-red-symbolic.svg">icons/tdad-red-symbolic.svg</file>
    <file alias="tdad-review-symbolic.svg">icons/tdad-review-symbolic.svg</file>
    <file alias="tdad-stale-symbolic.svg">icons/tdad-stale-symbolic.svg</file>
    <file alias="tdad-terminal-symbolic.svg">icons/tdad-terminal-symbolic.svg</file>
  </gresource>
  <gresource prefix="/app/tdad/Desktop/icons/scalable/apps">
    <file>app.tdad.Desktop.svg</file>
  </gresource>
</gresources>
