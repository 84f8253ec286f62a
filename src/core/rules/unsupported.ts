// Rules that other programs run and Simmer does not. They are valid, so they must not be called wrong or missing.

const KINDS: [RegExp, string][] = [
  [
    /^(jvn-?29|nobili-?32|hutton-?32)$/i,
    'von Neumann’s automaton or its relatives, which are programs inside Golly',
  ],
  [/^m(s,d)?\d+([,;]\d+){15}$/i, 'Margolus rules'],
  [/^2pca4,/i, 'partitioned rules'],
  [/\|/, 'alternating rules'],
  [/investigator$/i, 'Investigator rules'],
  [/super$/i, 'the extra states of Super rules. It opens their patterns under the rule without “Super”'],
  [/^(?=.*[/s])(g\d+)?[bs/\dxyz]+(\/[cg]?\d+)?l[eviog]?$/i, 'triangular rules'],
  [/^(?=.*[/s])(g\d+)?[bs/\d]+(\/[cg]?\d+)?ht$/i, 'the tripod neighbourhood'],
  [/^b\d*\/?s\d*\/?f\d*\/?k\d*\/?l\d*$/i, 'BSFKL rules'],
]

/** The kind of rule that some text without spaces spells, if it is one that Simmer does not run. */
export function unsupportedKind(compact: string): string | undefined {
  return KINDS.find(([spelling]) => spelling.test(compact))?.[1]
}
