export const Exit = { clean: 0, errors: 1, unusable: 2 } as const;
export type Exit = (typeof Exit)[keyof typeof Exit];

export interface Stream {
  write(text: string): unknown;
  isTTY?: boolean;
}

export interface Terminal {
  cwd: string;
  stdout: Stream;
  stderr: Stream;
}

/** One run of the CLI. A command sets `exit`. */
export interface Run extends Terminal {
  exit: Exit;
}
