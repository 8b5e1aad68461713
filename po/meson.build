i18n.gettext('tdad', preset: 'glib')
