export class GraphView {}
