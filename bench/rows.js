/** Below this, start-up is most of any run, and trustlint only has to keep up with ESLint. */
const LARGE_PROJECT_LINES = 100_000;

/** A row compares two measurements, as a speed-up with a floor or as a share with a ceiling. */
const faster = (name, atLeast, ours, theirs) => ({ name, atLeast, ours, theirs });
const costs = (name, atMost, ours, theirs) => ({ name, atMost, ours, theirs });
const memory = (name, atMost, ours, theirs) => ({ name, atMost, ours, theirs, isMemory: true });

const floorFor = ({ lines }, floor) => (lines > LARGE_PROJECT_LINES ? floor : 1);

const command = (name) => (round) => [
  costs(`${name} / cold check`, undefined, round.command(name), round.cold()),
];

const scaling = (size) => (round) => [
  costs(`10x the ${size}: time`, 12, round.generated(size), round.generated()),
  memory(`10x the ${size}: memory`, 12, round.generated(size), round.generated()),
];

export const PROJECT_ROWS = {
  cold: (round, subject) => [
    faster('cold check vs ESLint', floorFor(subject, 4), round.cold(), round.eslint()),
  ],
  warm: (round, subject) => [
    faster('warm check vs ESLint', floorFor(subject, 12), round.warm(), round.eslint()),
  ],
  since: (round) => [costs('--since / cold check', 1.3, round.since(), round.cold())],
  editor: (round, subject) => {
    const [typed, cold, warm] = [round.typedEditor(), round.coldEditor(), round.warmEditor()];
    const relint = (role) =>
      faster(
        `re-lint of a ${role} vs typed`,
        1,
        cold.relint(subject[role]),
        typed.relint(subject[role]),
      );
    return [
      faster('editor, first result, cold vs typed', 2, cold.first, typed.first),
      faster('editor, first result, warm vs typed', 8, warm.first, typed.first),
      relint('tool'),
      relint('helper'),
      memory('editor memory / typed', undefined, cold, typed),
    ];
  },
  memory: (round) => [memory('check memory / typed', 0.25, round.cold(), round.typedEslint())],
  consumers: command('consumers'),
  containment: command('containment'),
  report: command('report'),
};

export const GENERATED_ROWS = {
  'scale-lines': scaling('lines'),
  'scale-tools': scaling('tools'),
  'scale-migrations': scaling('migrations'),
};
