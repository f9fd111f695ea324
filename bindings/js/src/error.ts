import type { Code, Failure, Diagnostic } from "./protocol.js";

/** A refusal, which has left everything as it was. If a handler has thrown, that is its `cause`. */
export class CardscriptError extends Error {
  override readonly name = "CardscriptError";
  /** What kind of refusal it is. */
  readonly code: Code;
  /** With the code `Mistakes`, each of those. */
  readonly diagnostics: Diagnostic[];

  constructor(
    /** All that the protocol tells of it, such as the `culprit` that forbids an action. */
    readonly failure: Failure,
    options?: { cause?: unknown },
  ) {
    super(failure.message, options);
    this.code = failure.code;
    this.diagnostics = failure.diagnostics ?? [];
  }
}
