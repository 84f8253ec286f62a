import type { Player } from '../../player/player.ts'

export const LAST_WORDS_PREFIX = 'simmer-last-words-1 '

/** Any that cannot be stored now are left for the next time. */
export async function storeLastWords(player: Player): Promise<void> {
  for (const key of keys()) {
    const { store } = await import('./last-words.ts')
    await store(player, localStorage.getItem(key) ?? '').then(
      () => localStorage.removeItem(key),
      () => {},
    )
  }
}

function keys(): string[] {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(LAST_WORDS_PREFIX))
  } catch {
    return []
  }
}
