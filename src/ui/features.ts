import { App } from './app/app.ts'

/** Tells the docks how to load each feature. None is loaded until it is first wanted. */
export function registerFeatures(app: App): void {
  // Nothing is built after the app is disposed, so what a feature starts always hears of the end.
  const feature =
    <Built>(load: () => Promise<{ create: (app: App) => Built }>) =>
    async (): Promise<Built> => {
      const { create } = await load()
      app.lifetime.throwIfAborted()
      return create(app)
    }
  app.sheets.entries = {
    looks: ['Looks', feature(() => import('./looks/looks.ts'))],
    scenes: ['Scenes', feature(() => import('./scenes/scenes.ts'))],
    rules: ['Rules', feature(() => import('./looks/rules.ts'))],
    help: ['How Life works', feature(() => import('./help/help.ts'))],
    about: ['About this pattern', feature(() => import('./help/about.ts'))],
    benchmark: ['Benchmark', feature(() => import('./help/benchmark.ts'))],
    library: ['Patterns', feature(() => import('./library/library.ts'))],
    share: ['Save and share', feature(() => import('./share/share.ts'))],
    lab: ['Soup lab', feature(() => import('./lab/lab.ts'))],
    machines: ['Computers', feature(() => import('./machines/machines.ts'))],
  }
  app.guides.entries = {
    lesson: ['Lesson', feature(() => import('./lesson/lesson.ts'))],
    twin: ['Twin', feature(() => import('./twin/twin-bar.ts'))],
    notes: ['Notes', feature(() => import('./notes/notes-bar.ts'))],
    challenges: ['Challenges', feature(() => import('./challenges/challenges.ts'))],
    dive: ['Dive', feature(() => import('./machines/dive-bar.ts'))],
    machine: ['Machine', feature(() => import('./machines/machine-bar.ts'))],
  }
  app.drawing.entries = { editor: ['Drawing', feature(() => import('./editor/editor.ts'))] }
  app.rewinding.entries = { timeline: ['Rewind', feature(() => import('./rewind/timeline-bar.ts'))] }
}
