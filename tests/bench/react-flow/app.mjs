// The canvas as it would be built on React Flow, with culling on. The page sets `graph`.
import { Background, Handle, MarkerType, Position, ReactFlow } from '@xyflow/react';
import '@xyflow/react/dist/style.css';
import { createElement as h, memo } from 'react';
import { createRoot } from 'react-dom/client';
import './app.css';

const Card = memo(({ data }) => h('div', { className: 'card' },
  h(Handle, { type: 'target', position: Position.Left }),
  h('h3', null, data.title, h('i')),
  h('b', null, 'Pending'),
  h('p', null, data.description),
  h('footer', null, ['Spec', 'Tests', 'Code'].map((step) => h('span', { key: step }, step))),
  h(Handle, { type: 'source', position: Position.Right })));

const Folder = memo(({ data }) => h('div', { className: 'folder' },
  h('h3', null, data.title, h('small', null, '0 of 25 green'))));

// With sizes and handles given, React Flow need not draw every card once to measure it.
const handles = [
  { type: 'target', position: Position.Left, x: 0, y: 60 },
  { type: 'source', position: Position.Right, x: 240, y: 60 },
];
const { nodes } = globalThis.graph;

createRoot(globalThis.document.querySelector('main')).render(h(ReactFlow, {
  defaultNodes: nodes.map(({ id, position, parentId, width, height, ...data }) => (
    data.nodeType === 'folder'
      ? { id, position, data, handles: [], type: 'folder', width, height }
      : { id, position, parentId, data, handles, type: 'card', width: 240, height: 120 })),
  defaultEdges: nodes.flatMap(({ id, dependencies }) => dependencies.map((source) => (
    { id: `${source}-${id}`, source, target: id, markerEnd: { type: MarkerType.ArrowClosed } }))),
  nodeTypes: { card: Card, folder: Folder },
  defaultViewport: { x: 60, y: 60, zoom: 0.65 },
  onlyRenderVisibleElements: true,
}, h(Background, { gap: 40, size: 3 })));
