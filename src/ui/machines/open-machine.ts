export async function openMachine(..._args: unknown[]): Promise<void> {}
