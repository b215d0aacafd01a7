import type { FormatLoader } from '../formats/format.js';
import { visible } from '../formats/text.js';
import type { Outcome } from './analysis.js';
import type { OutputOptions } from './options.js';
import { emit, viewOf } from './output.js';
import { Exit, type Run } from './run.js';

/** Prints the report. A file that could not be analysed makes the run unusable, in any format. */
export async function print<Name extends string>(
  run: Run,
  { project, report }: Outcome,
  formats: Record<Name, FormatLoader>,
  { format, output }: OutputOptions<Name>,
): Promise<void> {
  const view = viewOf(run, project, output);
  const render = await formats[format]();
  emit(run, render(report, view), output);

  for (const { file, line, column, reason } of report.failures) {
    const message = `${view.localPath(file)}:${line}:${column} could not be analysed: ${reason}`;
    run.stderr.write(`error: ${visible(message)}\n`);
    run.exit = Exit.unusable;
  }
}
