/** A place in one of the user's files. Lines and columns count from 1. */
export interface Place {
  file: string
  line: number
  column: number
}

/** A fault that the user can mend. Its message is complete, and is shown without a stack trace. */
export class UserError extends Error {
  /** More faults that were found at the same time. */
  others: UserError[] = []
  /** Files besides its place's in which it may be mended. */
  files: string[] = []

  constructor(
    message: string,
    readonly place?: Place,
  ) {
    super(message)
  }
}
