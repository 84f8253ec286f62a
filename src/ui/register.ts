import type { App } from './shell/app.ts'

/** Tells the shell how to load each feature. None is loaded until it is first wanted. */
export function registerFeatures(app: App): void {
  const { sheets, drawing, rewinding, guides } = app
  sheets.register(
    'looks',
    'Looks',
    () => import('./looks/looks.ts'),
    (code) => code.createLooks(app),
  )
  sheets.register(
    'rules',
    'Rules',
    () => import('./looks/rules.ts'),
    (code) => code.createRules(app),
  )
  guides.register(
    'lesson',
    'Lesson',
    () => import('./lesson/lesson.ts'),
    (code) => code.createLesson(app),
  )
  guides.register(
    'twin',
    'Twin',
    () => import('./twin/twin-bar.ts'),
    (code) => code.createTwinBar(app),
  )
  sheets.register(
    'help',
    'How Life works',
    () => import('./help/help.ts'),
    (code) => code.createHelp(app),
  )
  sheets.register(
    'about',
    'About this pattern',
    () => import('./help/about.ts'),
    (code) => code.createAbout(app),
  )
  sheets.register(
    'library',
    'Patterns',
    () => import('./library/library.ts'),
    (code) => new code.Library(app),
  )
  sheets.register(
    'share',
    'Save and share',
    () => import('./share/share.ts'),
    (code) => code.createShare(app),
  )
  sheets.register(
    'lab',
    'Soup lab',
    () => import('./lab/lab.ts'),
    (code) => code.createLab(app),
  )
  sheets.register(
    'benchmark',
    'Benchmark',
    () => import('./help/benchmark.ts'),
    (code) => code.createBenchmark(app),
  )
  drawing.register(
    'editor',
    'Drawing',
    () => import('./editor/editor.ts'),
    (code) => new code.Editor(app),
  )
  rewinding.register(
    'timeline',
    'Rewind',
    () => import('./rewind/timeline-bar.ts'),
    (code) => code.createTimelineBar(app),
  )
}
