/** A file that is not read. `cause` is one of `takumori.exchange.documents.Fault`. */
export class Refusal extends Error {
  constructor(cause) {
    super(cause, { cause });
  }
}

/** Whatever else a library throws, it could not make sense of the file. */
export const faultOf = (error) => ({ fault: error instanceof Refusal ? error.cause : "damaged" });
