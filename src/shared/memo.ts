import { memoize } from 'es-toolkit';

/** Works each object out once, for as long as the object lives. */
export function memoised<Key extends object, Value>(workOut: (key: Key) => Value): (key: Key) => Value {
  return memoize(workOut, { cache: new WeakMap() as Map<Key, Value> });
}
