/** The dot files in which an editor or a version manager says which Java a project is for. */
export const EDITOR_SETTINGS: readonly string[] = [
  '.idea/misc.xml',
  '.classpath',
  '.settings/org.eclipse.jdt.core.prefs',
  '.vscode/settings.json',
  '.java-version',
  '.sdkmanrc',
  '.tool-versions',
];
