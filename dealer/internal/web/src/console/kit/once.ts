import { randomId, Refusal } from "../../api/http";

/** The requests that were sent and have not succeeded, by their content. */
const unsettled = new Map<string, { requestId: string; lost: boolean }>();

/**
 * Gives an intent its one request id. Someone who had no answer may close the question and fill in the
 * form again, so the same content keeps its id until it has succeeded, and `note` then says so.
 */
export function once(content: object) {
  const key = JSON.stringify(content);
  const request = unsettled.get(key) ?? { requestId: randomId(), lost: false };
  return {
    note: request.lost && "The same request had no answer earlier. This sends that one again, so it is done only once.",
    async send<T>(make: (requestId: string) => Promise<T>): Promise<T> {
      // Even a refusal keeps the id, since it may have come after a try that was carried out.
      unsettled.set(key, request);
      try {
        const answer = await make(request.requestId);
        unsettled.delete(key);
        return answer;
      } catch (error) {
        request.lost ||= !(error instanceof Refusal);
        throw error;
      }
    },
  };
}
