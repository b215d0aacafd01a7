import { median } from './measure.js';

/** `samples` is one row, from each round. Ratios are taken within a round, where load is alike. */
export function summarise(samples) {
  const [{ atLeast, atMost, isMemory }] = samples;
  const ratioBy = (metric) =>
    median(
      samples.map(({ ours, theirs }) =>
        atLeast === undefined ? ours[metric] / theirs[metric] : theirs[metric] / ours[metric],
      ),
    );
  const metric = isMemory ? 'memory' : 'wall';
  const amountOf = (side) => rounded(median(samples.map((sample) => sample[side][metric])));
  const ratio = ratioBy(metric);
  return {
    trustlint: amountOf('ours'),
    baseline: amountOf('theirs'),
    unit: isMemory ? 'MB' : 's',
    ratio: rounded(ratio),
    ...(!isMemory && { 'CPU ratio': rounded(ratioBy('cpu')) }),
    ...(atLeast !== undefined && { target: `>= ${atLeast}`, met: ratio >= atLeast }),
    ...(atMost !== undefined && { target: `<= ${atMost}`, met: ratio <= atMost }),
  };
}

function rounded(number) {
  return Number(number.toPrecision(3));
}
