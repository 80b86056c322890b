/**
 * The code that an element needs beyond the core. A scene only passes it on to its host, which installs it: see
 * `Feature` for what it holds.
 */
export interface FeatureRef {
  readonly name: string;
}
