/** A direction or a place in three dimensions. */
export class Vector {
  x = 0;
  y = 0;
  z = 0;

  set(x: number, y: number, z: number): this {
    this.x = x;
    this.y = y;
    this.z = z;
    return this;
  }

  copy({ x, y, z }: Vector): this {
    return this.set(x, y, z);
  }

  read(from: ArrayLike<number>, at: number): this {
    return this.set(from[at]!, from[at + 1]!, from[at + 2]!);
  }

  dot({ x, y, z }: Vector): number {
    return this.x * x + this.y * y + this.z * z;
  }

  scale(by: number): this {
    return this.set(this.x * by, this.y * by, this.z * by);
  }

  addScaled({ x, y, z }: Vector, by: number): this {
    return this.set(this.x + x * by, this.y + y * by, this.z + z * by);
  }

  cross(a: Vector, b: Vector): this {
    return this.set(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
  }

  normalize(): this {
    return this.scale(1 / Math.sqrt(Math.max(this.dot(this), 1e-36)));
  }
}
